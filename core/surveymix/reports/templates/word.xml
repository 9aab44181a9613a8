{# The blocks as Word's XML, as blocks.html has them for a browser. Lengths are in millimetres. #}
{% set GUTTER, GAP = 2, "\u2002" %}
{% set THINNEST = 0.5 %}{# of a bar's segment. LibreOffice draws a table of under 0.41 mm at full width #}

{% macro run(text, colour="", bold=false) %}
{% if text %}<w:r><w:rPr>{% if bold %}<w:b/>{% endif %}{% if colour %}<w:color w:val="{{ colour[1:] }}"/>{% endif %}</w:rPr><w:t xml:space="preserve">{{ text | run_text }}</w:t></w:r>{% endif %}
{% endmacro %}

{% macro paragraph(style, runs="", align="", with_next=false) %}
<w:p><w:pPr><w:pStyle w:val="{{ style_ids[style] }}"/>
{% if with_next %}<w:keepNext/><w:keepLines/>{% endif %}
{% if align %}<w:jc w:val="{{ 'center' if align == 'centre' else align }}"/>{% endif %}
</w:pPr>{{ runs }}</w:p>
{% endmacro %}

{% macro grid(widths, is_ruled=false) %}
<w:tbl><w:tblPr><w:tblW w:type="auto" w:w="0"/>
{% if is_ruled %}<w:tblBorders>{% for side in ("bottom", "insideH") %}<w:{{ side }} w:val="single" w:sz="4" w:space="0" w:color="{{ theme.RULE[1:] }}"/>{% endfor %}</w:tblBorders>{% endif %}
<w:tblLayout w:type="fixed"/>
<w:tblCellMar>{% for side, margin in (("top", 0.5), ("left", 0), ("bottom", 0.5), ("right", GUTTER)) %}<w:{{ side }} w:w="{{ (margin * is_ruled) | twips }}" w:type="dxa"/>{% endfor %}</w:tblCellMar>
</w:tblPr><w:tblGrid>{% for width in widths %}<w:gridCol w:w="{{ width | twips }}"/>{% endfor %}</w:tblGrid>
{{ caller() }}
</w:tbl>
{% endmacro %}

{% macro box(width, content, colour="", is_centred=false, span=1) %}
<w:tc><w:tcPr><w:tcW w:type="dxa" w:w="{{ width | twips }}"/>{% if span > 1 %}<w:gridSpan w:val="{{ span }}"/>{% endif %}{% if colour %}<w:shd w:val="clear" w:color="auto" w:fill="{{ colour[1:] }}"/>{% endif %}{% if is_centred %}<w:vAlign w:val="center"/>{% endif %}</w:tcPr>{{ content }}</w:tc>
{% endmacro %}

{% macro size(width, height) %}cx="{{ (36000 * width) | int }}" cy="{{ (36000 * height) | int }}"{% endmacro %}

{% macro shape(x, y, width, height) %}
<a:xfrm><a:off x="{{ (36000 * x) | int }}" y="{{ (36000 * y) | int }}"/><a:ext {{ size(width, height) }}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
{% endmacro %}

{% macro bitmap(picture) %}
<pic:pic><pic:nvPicPr><pic:cNvPr id="{{ next_id() }}" name="image.png"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="{{ embed(picture) }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr>{{ shape(0, 0, picture.width, picture.height) }}</pic:spPr></pic:pic>
{% endmacro %}

{# A picture's words are Word's own text boxes, grouped with it: no font that comes with Surveymix has Japanese. #}
{% macro image(picture) %}
{% set extent, id = size(picture.width, picture.height), next_id() %}
<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {{ extent }}/>
<wp:docPr id="{{ id }}" name="Picture {{ id }}" descr="{{ picture.description }}"/><a:graphic>
{% if picture.labels %}
<a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"><wpg:wgp><wpg:cNvGrpSpPr/>
<wpg:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext {{ extent }}/><a:chOff x="0" y="0"/><a:chExt {{ extent }}/></a:xfrm></wpg:grpSpPr>
{{ bitmap(picture) }}
{% for label in picture.labels %}
{% set reach = [label.x, picture.width - label.x, 2 + 1.6 * label.text | length] | min %}
<wps:wsp><wps:cNvPr id="{{ next_id() }}" name="Label {{ loop.index }}"/><wps:cNvSpPr txBox="1"/>
<wps:spPr>{{ shape(label.x - reach, label.y - 2.5, 2 * reach, 5) }}<a:noFill/><a:ln><a:noFill/></a:ln></wps:spPr>
<wps:txbx><w:txbxContent>{{ paragraph("In Bar", run(label.text), "centre") }}</w:txbxContent></wps:txbx>
<wps:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/></wps:wsp>
{% endfor %}
</wpg:wgp></a:graphicData>
{% else %}
<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture">{{ bitmap(picture) }}</a:graphicData>
{% endif %}
</a:graphic></wp:inline></w:drawing></w:r>
{% endmacro %}

{% macro quotation(said, style) %}
{{ paragraph(style, run(quoted(said.text)) + run(said.source and " — " + said.source, theme.MUTED)) }}
{% endmacro %}

{% macro contents(cell, width, align, with_next, style="Cell") %}
{% if cell.picture %}
  {{ paragraph("Picture", image(cell.picture), with_next=with_next) }}
{% elif cell.bar %}
  {% set segments = cell.bar | selectattr("share", "ge", THINNEST / width) | list %}
  {% if segments %}{% call grid(segments | map(attribute="share") | map("times", width) | list) %}
  <w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="{{ 220 if segments | selectattr('text') | list else 140 }}" w:hRule="exact"/></w:trPr>
  {% for one in segments %}{{ box(one.share * width, paragraph("In Bar" if one.text else "Spacer", run(one.text, theme.ink_on(one.colour)), "centre"), one.colour) }}{% endfor %}
  </w:tr>
  {% endcall %}{% endif %}
  {{ paragraph("Spacer", with_next=with_next) }}
{% else %}
  {% if cell.text or not cell.note %}{{ paragraph(style, run(cell.text, bold=cell.is_bold), align, with_next) }}{% endif %}
  {% if cell.note %}{{ paragraph("Cell Note", run(cell.note, cell.colour and theme.INK), align, with_next) }}{% endif %}
{% endif %}
{% endmacro %}

{% macro table(block) %}
{% if block.legend %}
{% set keys %}{% for entry in block.legend %}{{ run("■\u00a0", entry.colour) }}{{ run(entry.text + 2 * GAP) }}{% endfor %}{% endset %}
{{ paragraph("Legend", keys, with_next=true) }}
{% endif %}
{% set widths = column_widths(block, room) %}
{% set rows = [block.columns | map(attribute="header") | list] * block.has_header + block.rows | list %}
{% set is_unbroken = rows | length <= (13 if rows[0] | selectattr("picture") | list else 6) %}
{% call grid(widths, is_ruled=true) %}
{% for row in rows %}
{# A table that breaks still leaves two rows on either page, and its note stays with it. #}
{% set with_next = (is_unbroken or loop.index <= 2 or loop.revindex <= 2) and (block.note or not loop.last or loop.first) %}
{% set is_header = block.has_header and loop.first %}
<w:tr><w:trPr><w:cantSplit/>{% if is_header %}<w:tblHeader/>{% endif %}</w:trPr>
{# A row with no bar gives the bars' column, which has no header, to its text. #}
{% set is_wide = not is_header and row | length > 2 and not row[1].text and row[1] == block.columns[1].header %}
{% for cell, column, width in zip(row, block.columns, widths) if not (is_wide and column is sameas block.columns[1]) %}
{% set span = 2 if is_wide and loop.first else 1 %}
{{ box(widths[:2] | sum if span > 1 else width, contents(cell, width - GUTTER, column.align, with_next, "Cell Note" if is_header else "Cell"), cell.colour, true, span) }}
{% endfor %}
</w:tr>
{% endfor %}
{% endcall %}
{{ paragraph("Note", run(block.note)) if block.note else paragraph("Spacer") }}
{% endmacro %}

{# The margin holds the widest figure in any font that may stand in for Calibri. #}
{% macro lines(block, width, with_next=false) %}
{% set margin = [19, 3.2 * block.lines | map(attribute="figure") | map("letters") | max + GUTTER] | max %}
{% call grid([margin, width - margin]) %}
{% for line in block.lines %}
{% set words %}
{{ paragraph("Finding", run(line.label and line.label + GAP, bold=true) + run(line.text), with_next=with_next) }}
{% if line.quotation %}{{ quotation(line.quotation, "Finding Quote") }}{% endif %}
{% endset %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>{{ box(margin, paragraph("Key Figure", run(line.figure, line.colour), with_next=with_next)) }}{{ box(width - margin, words) }}</w:tr>
{% endfor %}
{% endcall %}
{{ paragraph("Note" if with_next else "Spacer", with_next=with_next) }}{# a cell must end in a paragraph, and two tables in a row would merge #}
{% endmacro %}

{% macro lines_beside(block, picture) %}
{% call grid([room - picture.width, picture.width]) %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
{{ box(room - picture.width, lines(block, room - picture.width - GUTTER)) }}
{{ box(picture.width, paragraph("Picture", image(picture)) + paragraph("Cell Note", run(block.beside.caption), "centre")) }}
</w:tr>
{% endcall %}
{{ paragraph("Spacer") }}
{% endmacro %}

{% macro figure(block) %}
{{ paragraph("Picture", image(block.picture), "centre", true) }}
{% if block.labels %}
{% set width = (block.picture.width - block.indent) / block.labels | length %}
{% call grid([block.indent] + [width] * block.labels | length) %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>{{ box(block.indent, paragraph("Spacer", with_next=true)) }}
{% for cell in block.labels %}{{ box(width, contents(cell, width, "centre", true)) }}{% endfor %}
</w:tr>
{% endcall %}
{% endif %}
{{ paragraph("Note", run(block.caption), "left" if block.labels else "centre") }}
{% endmacro %}

{% macro draw(blocks) %}
{% for block in blocks %}
{% set kind = block | kind %}
{% if kind == "Heading" %}
{{ paragraph("heading " ~ block.level, run(block.mark and block.mark + GAP, block.colour) + run(block.text)) }}
{% elif kind == "Text" %}
{% set style = {"body": "Normal", "note": "Note", "bullet": "List Bullet", "numbered": "List Number", "reference": "Note", "comment": "Comment", "small_print": "Small Print"}[block.style] %}
{{ paragraph(style, run(block.lead and block.lead + GAP, bold=true) + run(block.text), with_next=block.keeps_with_next) }}
{% elif kind == "Quotation" %}{{ quotation(block, "Quote") }}
{% elif kind == "Table" %}{{ table(block) }}
{% elif kind == "Figure" %}{{ figure(block) }}
{% elif block.beside %}{{ lines_beside(block, block.beside.picture) }}
{% else %}{{ lines(block, room, loop.revindex == 2 and loop.nextitem | kind == "Table") }}{# a closing box never stands alone on a page #}
{% endif %}
{% endfor %}
{% endmacro %}

<w:body xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture"
  xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
  xmlns:wpg="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"
  xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape">
{{ paragraph("Title", run(document.title)) }}
{{ paragraph("Subtitle", run(document.subtitle)) }}
{{ draw(document.first_page) }}
{% for blocks in document.sections %}{{ draw(blocks) }}{% endfor %}
</w:body>
