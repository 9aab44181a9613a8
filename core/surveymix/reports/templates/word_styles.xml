{# Each style's size, line height, and space before and after, in points. Lines are exact, or Yu Gothic would double them. #}
{% set styles = {
  "Normal": (10, 13, 0, 4), "Title": (20, 25, 0, 1), "Subtitle": (9.5, 13, 0, 2),
  "heading 1": (15, 20, 20, 6), "heading 2": (11.5, 15, 7, 2), "heading 3": (10, 13, 10, 2),
  "List Bullet": (10, 13, 0, 3), "List Number": (10, 13, 0, 2), "Quote": (9.5, 12.5, 2, 3),
  "Finding": (9.5, 12, 1.5, 0), "Finding Quote": (9, 11, 0, 0), "Key Figure": (12, 14, 0, 0),
  "Note": (8.5, 11, 1, 3), "Legend": (8.5, 11, 8, 1), "Small Print": (9, 12, 0, 4), "Comment": (9, 11.5, 0, 2),
  "Cell": (9, 11.5, 0, 0), "Cell Note": (8.5, 10.5, 0, 0), "In Bar": (7.5, 10, 0, 0),
  "Picture": (1, none, 0, 0), "Spacer": (1, 1, 0, 0),
} %}
{% set lists = {"List Bullet": 1, "List Number": 5} %}{# as python-docx's own file numbers them #}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
{% for name, (size, line, before, after) in styles.items() %}
<w:style w:type="paragraph" w:styleId="{{ name | title | replace(' ', '') }}"{% if name == "Normal" %} w:default="1"{% endif %}>
  <w:name w:val="{{ name }}"/>
  {% if name != "Normal" %}<w:basedOn w:val="{{ base }}"/>{% endif %}
  <w:qFormat/>
  <w:pPr>
    {% if "heading" in name %}<w:keepNext/><w:keepLines/>{% endif %}
    {% if name in lists and not in_template %}<w:numPr><w:numId w:val="{{ lists[name] }}"/></w:numPr>{% endif %}
    {% if name == "Quote" %}<w:pBdr><w:left w:val="single" w:sz="18" w:space="5" w:color="{{ theme.RULE[1:] }}"/></w:pBdr>{% endif %}
    {% if name == "heading 1" %}<w:pBdr><w:bottom w:val="single" w:sz="6" w:space="2" w:color="{{ theme.INK[1:] }}"/></w:pBdr>{% endif %}
    <w:spacing w:before="{{ (20 * before) | int }}" w:after="{{ 20 * after }}" w:line="{{ (20 * (line or 12)) | int }}" w:lineRule="{{ 'exact' if line else 'auto' }}"/>
    {% if name == "Quote" %}<w:ind w:left="170"/>{% elif name == "Comment" %}<w:ind w:left="227" w:hanging="227"/>{% endif %}
    {% if name in ("Title", "Subtitle") and language == "ja" %}<w:jc w:val="center"/>{% endif %}
    {% if "heading" in name %}<w:outlineLvl w:val="{{ name[-1] | int - 1 }}"/>{% endif %}
  </w:pPr>
  <w:rPr>
    {# Both fonts come with Word, on Windows and on macOS. Kanji look larger than letters. #}
    {% if not in_template %}<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="Yu Gothic"/>{% endif %}
    {% if "heading" in name or name in ("Title", "Key Figure") %}<w:b/>{% endif %}
    <w:color w:val="{{ (theme.MUTED if name in ('Subtitle', 'Note', 'Cell Note', 'Legend', 'Finding Quote') else theme.INK)[1:] }}"/>
    <w:sz w:val="{{ (2 * size) | int - (language == 'ja' and size > 1) }}"/>
    {% if not in_template %}<w:lang w:eastAsia="ja-JP"/>{% endif %}
  </w:rPr>
</w:style>
{% endfor %}
</w:styles>
