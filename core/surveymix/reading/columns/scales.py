"""Worded scales and their order. All patterns are matched against folded answers."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from surveymix.reading.answers import level_of

ASIDE = re.compile(r"^(yes|no), |^\d(?=[ぁ-龥])|^\(?[a-zア-コ][.)] ?|(?<=\S) ?\([^()]*\)$|^to (an? )?(?=.* extent$)")
MIDDLE = re.compile(
    r"(i )?neither\b.*|ni \w.*|neutral|undecided|no (change|difference)|(about )?(the same|right|average)"
    r"|just right|ok(ay)?|so-so|moderate|medium|fair|appropriate|mixed|teils.teils|weder noch|mittel"
    r"|どちら(とも|でも).*|普通.{0,3}|ふつう|(ちょうど|丁度).{2,4}|適(切|当|度).{0,4}|変わらない|中程度|一般"
)

# Scales whose levels share no word, each from low to high.
LADDERS = [
    [re.compile(rung) for rung in ladder]
    for ladder in (
        (
            r"never|nie|nunca|从不|(全く|まったく).{0,6}(ない|なかった)",
            r"almost never|very rarely|hardly ever|casi nunca|(ほとんど|めったに).{0,6}(ない|なかった)",
            r"rarely|seldom|selten|not often( enough)?|rara vez|很少|あまり.{0,6}(ない|なかった)",
            r"occasionally|gelegentlich|偶尔|たまに.{0,6}",
            r"sometimes|some of the time|manchmal|a veces|有时|(時々|ときどき).{0,6}",
            r"about half the time",
            r"often( enough)?|frequently|oft|häufig|a menudo|经常|しばしば.{0,6}|よく.{1,6}(?<!なかっ)[るただ]",
            r"very (often|frequently)|usually|most of the time|たいてい.{0,4}",
            r"almost always|casi siempre|ほぼ(毎回|いつも).{0,4}",
            r"always|all the time|immer|siempre|总是|(いつも|常に|毎回).{0,6}",
        ),
        (
            r"never|(全く|まったく).{0,4}ない",
            r"less than once (a|per) year",
            r"yearly|annually|once (a|per) year|年に?1回.{0,2}",
            r"(several|a few) times (a|per) year|年に?数回.{0,2}",
            r"less than once (a|per) month",
            r"monthly|once (a|per) month|月に?1回.{0,2}",
            r"(several|a few|2-3) times (a|per) month|月に?(数|2.3)回.{0,2}",
            r"weekly|once (a|per) week|週に?1[回日].{0,2}",
            r"(several|a few|2-3) times (a|per) week|週に?(数|2.3)[回日].{0,2}",
            r"(almost every|most) days?|ほぼ毎日",
            r"daily|every day|once (a|per) day|毎日",
            r"(several|a few) times (a|per) day",
        ),
        (
            r"terrible|awful|very (poor|bad)|extremely bad",
            r"poor|bad|不可",
            r"unsatisfactory|below average|needs improvement",
            r"fair|可",
            r"satisfactory|average|adequate|acceptable|ok(ay)?|neutral",
            r"above average",
            r"good|良",
            r"very good|great|優",
            r"excellent|秀",
            r"outstanding|exceptional",
        ),
        (
            r"not at all|none( at all)?",
            r"very little|very small extent|not (much|really|very)",
            r"a little|small extent|slightly|a bit",
            r"some(what| extent)?",
            r"moderately|moderate extent|a moderate amount",
            r"quite( a (bit|lot))?|mostly",
            r"a lot|(large|great) extent|very( much)?",
            r"a great deal|very (large|great) extent|extremely|completely",
        ),
        (
            r"definitely (not|no)",
            r"probably (not|no)",
            r"maybe|possibly|might or might not",
            r"probably( yes)?",
            r"definitely( yes)?",
        ),
        (
            r"none|no experience",
            r"novice",
            r"beginner|basic|初級者?",
            r"intermediate|中級者?",
            r"advanced|上級者?",
            r"expert",
        ),
        (r"[×✕]", r"▲", r"△", r"□", r"[○〇◯]", r"◎"),
    )
]

# Other scales are one word at several strengths, on either side of a middle. The first pattern to match counts.
STRENGTHS = [
    (re.compile(pattern), strength)
    for pattern, strength in (
        (r"\b(?:(?<=not )(very|so|too|really)|eher)\b|(?<=不)太|比较|あまり|あんまり|それほど|さほど", 0.5),
        (r"\b(extremely|completely|totally|entirely|absolutely|far|much(?= too))\b", 3),
        (r"\b(äusserst|voll( und ganz)?|totalmente)\b|非常に?|極めて|完全に?", 3),
        (r"\b(very|strongly|highly|definitely|at all|much(?= \w)|(?<=\w )a lot|sehr|muy|gar|überhaupt)\b", 2),
        (
            r"很|とても|大変|たいへん|強く|大いに|おおいに|すごく|全く|まったく|全然|ぜんぜん|ぜひ|(?<!不)十分に?(?=[^でだ])(?<!ほぼ十分)",
            2,
        ),
        (r"\b(quite|really|ziemlich)\b|かなり|ほとんど|^(よく|良く)(?!な)", 1.5),
        (r"\b(mostly|generally|fairly|rather)\b|だいたい|大体|おおむね|概ね|ほぼ", 0.8),
        (r"\b(moderately|mässig)\b|まあまあ|まあ|ある程度|まずまず", 0.7),
        (r"\b(somewhat|partly|partially|tend to|probably|etwas)\b|やや|どちらかと(いえ|言え|いう|言う)[ばと]、?", 0.5),
        (r"\b(slightly|mildly|a (little|bit)|kaum|wenig)\b|少し|すこし|多少", 0.3),
    )
]
NEGATION = re.compile(
    r"\b(not|nicht)\b|n't|\b(dis(?=agree|satis|like|approv)|des(?=acuerdo)|un(?!der|i[tvq])|ir(?=rel)"
    r"|in(?=satis|effec|adeq|appro|suff|conven|freq|acc))|(?<!少)(ない|なかった)|ません|^不"
)
FILLER = re.compile(r"\b(i|it|am|is|was|do|did|en|de)\b|[.!。]|^そう(?=思|だ|で)|と思う$")
OPPOSITES = {
    **dict.fromkeys(["poor", "bad"], "good"),
    **dict.fromkeys(["easy", "simple"], "difficult"),
    **{"decreased": "increased"},
    **{"low": "high", "little": "much", "few": "many", "slow": "fast", "short": "long", "light": "heavy"},
    **{"worse": "better", "less": "more", "negative": "positive", "oppose": "support", "boring": "interesting"},
    **{
        "悪": "良",
        "易": "難",
        "簡": "難",
        "遅": "速",
        "少": "多",
        "短": "長",
        "低": "高",
        "小": "大",
        "反": "賛",
        "嫌": "好",
    },
}
SPELLINGS = {
    **{"つまら": "面白く", "おもしろ": "面白", "苦手": "嫌", "得意": "好"},
    **{"hard": "difficult", "当て": "あて", "分か": "わか", "おも": "思", "よい": "良", "よかっ": "良", "よく": "良"},
    **{"やさし": "易", "むずかし": "難", "早": "速", "わる": "悪", "出来": "でき", "あっ": "ある", "あり": "ある"},
}
WELL_KNOWN = {"agree", "satisfied", "思", "満", "あて"}
OPT_OUT = re.compile(
    r"(no \w|never \w|not (used|taken|attended|offered|required|yet)|(i )?(did|do|have|was) ?n[o']t|other\b).*"
    r"|その他|.*(ていない|ていません|未受講)"
)


def scale_of(counts: Mapping[str, int]) -> list[str]:
    """The answers that form a scale, low to high; none unless the others are opt-outs or rare slips."""
    if len(counts) > 20:
        return []
    levels = ordered(counts)
    total = sum(counts.values())
    others = [answer for answer in counts if level_of(answer) not in levels]
    strays = sum(counts[answer] for answer in others if not OPT_OUT.fullmatch(answer))
    return levels if len(levels) > len(others) / 2 and strays <= 0.03 * total else []


def ordered(answers: Collection[str]) -> list[str]:
    """The longest scale among the answers."""
    answers = set(map(level_of, answers))
    candidates = [_rungs(answers, ladder) for ladder in LADDERS] + [_degrees(answers)]
    positions = max(candidates, key=len)
    return sorted(positions, key=lambda answer: (positions[answer], answer))


def with_gaps(levels: Sequence[str]) -> tuple[str, ...]:
    """A scale with a middle is symmetric: beside "Neutral" and "Agree" there was a "Disagree" that nobody picked."""
    degrees = _degrees(levels)
    level_at = {degree: level for level, degree in degrees.items()}
    below, above = ({abs(degree) for degree in level_at if degree * sign > 0} for sign in (-1, 1))
    if len(level_at) < len(levels) or 0 not in level_at or not (below < above or above < below):
        return tuple(levels)
    return tuple(level_at.get(degree, "") for degree in sorted({*level_at, *(-degree for degree in level_at)}))


def _rungs(answers: Collection[str], ladder: list[re.Pattern[str]]) -> dict[str, float]:
    bare = {answer: ASIDE.sub("", answer) for answer in answers}
    rungs = {answer: float(step) for answer in bare for step, rung in enumerate(ladder) if rung.fullmatch(bare[answer])}
    return rungs if len(rungs) >= 2 + (ladder is LADDERS[-1]) else {}  # ○ and × alone are yes and no


def _degrees(answers: Collection[str]) -> dict[str, float]:
    bare = {answer: ASIDE.sub("", answer) for answer in answers}
    # 適切 is the middle between 易しい and 難しい, but an end beside 不適切.
    middle = {a: 0.0 for a in bare if MIDDLE.fullmatch(bare[a]) and not {f"不{a}", f"in{a}", f"un{a}"} & bare.keys()}
    parsed = {answer: _degree(bare[answer]) for answer in bare if answer not in middle and len(bare[answer]) <= 60}
    words = Counter(word for word, degree in parsed.values() if word)
    if not words:
        return {}
    word = max(sorted(words), key=words.__getitem__)
    degrees = {answer: degree for answer, (own, degree) in parsed.items() if own == word}
    graded = any(abs(degree) != 1 for degree in degrees.values())
    if len(set(degrees.values())) < len(degrees) - (len(degrees) > 3):
        return {}
    if word in WELL_KNOWN or (len(degrees) > 1 and (graded or middle)) or (graded and middle):
        return degrees | middle
    return {}


@lru_cache(maxsize=4096)
def _degree(answer: str) -> tuple[str, float]:
    """The word that is graded, and how far: "not very clear" is ("clear", -0.5)."""
    strength = 1.0
    for pattern, weight in STRENGTHS:
        if pattern.search(answer):
            answer, strength = pattern.sub("", answer), weight
            break
    answer, excess = re.subn(r"\btoo\b|すぎ|過ぎ", "", answer)
    answer, negations = NEGATION.subn("", re.sub(r"^(?=ない$|なかった$)", "ある", answer.strip()))
    answer, hard = re.subn(r"にく|づら", "", answer)
    word = " ".join(FILLER.sub("", answer).split())
    for spelling, usual in SPELLINGS.items():
        word = usual + word.removeprefix(spelling) if word.startswith(spelling) else word
    if re.match(r"[ぁ-龥]", word):  # the ending inflects, so the start stands for the word
        word = word[0] if word[0] >= "一" else word[:2]
    sign = (-1) ** (negations + hard + (word in OPPOSITES))
    return OPPOSITES.get(word, word), sign * strength * (2.5 if excess and strength == 1 else 1 + excess / 2)
