"""Answers that only say that there is nothing to say."""

import unicodedata

import regex

LONGEST = 60  # characters; anything longer says something

_JAPANESE = """
    (今の(ところ|所)は?|現時点では|現在は?|今は|今回は|[他別]には?|ほかには?|これといって|(特|とく)(に|段|別)は?|(何|なに|なん)に?も)*
    ((意見|要望|質問|感想|改善点|コメント|特記事項|特記|該当|回答|記入|記載)[はも]?(特に)?)?
    (な[しい]|ナシ|無[しい]?|ありません|有りません|ございません|(思い|おもい)(つ|付|当た|あた|浮か)[かきらりばび](ない|ません)|なかった|無かった)
    (です|っす|でした|かな|と思います|と思う)?
    | 特に | とくに | 別に | 無回答 | 未回答 | ノーコメント
"""
_ENGLISH = """
    (no(pe)?|na)?(na | nil | null | nan | nope | no | notapplicable | notreally
    | notat(thistime|themoment) | nothank(s|you) | notthaticanthinkof
    | ( (i?(have|got))?(none|nothing|no(other|further|more|additional)?
         (comment|suggestion|answer|opinion|response|question|concern|issue|complaint)s?)
      | i?(cant|cannot)thinkofany(thing)? )
      (really|much|else|more|specific|inparticular|to(add|say|note|report|mention|improve|change)|(that)?(icanthinkof|comestomind)
       |atall|atthistime|atthemoment|sofar|fornow|rightnow|thanks|thankyou)* )
"""
_OTHERS = """
    (暂时?|暫時?)?(无|無|没有|沒有)(意见|意見|建议|建議)?了? | 没什么 | 없음 | 없습니다 | 없어요
    | nein | nichts(besonderes)? | keine(angabe|anmerkungen)? | ka | non | rien | aucune? | ras
    | nada(enparticular)? | ningun[oa] | (sin|ningún)comentarios?
    | não | nenhuma? | niente | nulla | nessun[oa] | nee | niets | geen | nvt
    | nej | nei | intet | inget | ingen(ting|kommentar(er)?)? | нет | ничего
"""
_NON_ANSWER = regex.compile(f"((?:{_JAPANESE}){{1,3}}|{_ENGLISH}|{_OTHERS}|x+|ー+)?", regex.VERBOSE)
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{N}]+")


def is_non_answer(answer: str) -> bool:
    """True for "n/a", 特になし and bare punctuation or spaces; false for a blank, and for カニ or "labs"."""
    if not 0 < len(answer) <= LONGEST:
        return False
    return bool(_NON_ANSWER.fullmatch(_NOT_LETTERS.sub("", unicodedata.normalize("NFKC", answer).lower())))
