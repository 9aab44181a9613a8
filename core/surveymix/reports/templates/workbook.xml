{# The parts of an .xlsx file, but for the rows, which sheets.py puts in the place of <rows/>. #}
{% set STANDARD = "http://schemas.openxmlformats.org" %}
{% set MAIN, RELATED = STANDARD ~ "/spreadsheetml/2006/main", STANDARD ~ "/officeDocument/2006/relationships" %}
{% set TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml" %}

{% macro letters(column) %}{{ letters((column - 1) // 26) if column > 26 else "" }}{{ "%c" % (65 + (column - 1) % 26) }}{% endmacro %}

{% macro types(sheets) %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Types xmlns="{{ STANDARD }}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{{ TYPE }}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{{ TYPE }}.styles+xml"/>
{% for name in sheets %}<Override PartName="/xl/worksheets/sheet{{ loop.index }}.xml" ContentType="{{ TYPE }}.worksheet+xml"/>{% endfor %}
</Types>
{% endmacro %}

{% macro package() %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="{{ STANDARD }}/package/2006/relationships">
<Relationship Id="rId1" Type="{{ RELATED }}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>
{% endmacro %}

{% macro workbook(sheets) %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<workbook xmlns="{{ MAIN }}" xmlns:r="{{ RELATED }}">
<bookViews><workbookView/></bookViews>
<sheets>{% for name in sheets %}<sheet name="{{ name }}" sheetId="{{ loop.index }}" r:id="rId{{ loop.index }}"/>{% endfor %}</sheets>
<definedNames>
{% for name, table in sheets.items() %}
<definedName name="_xlnm._FilterDatabase" localSheetId="{{ loop.index0 }}" hidden="1">'{{ name | replace("'", "''") }}'!$A$1:${{ letters(table.shape[1]) }}${{ table.shape[0] + 1 }}</definedName>
{% endfor %}
</definedNames>
</workbook>
{% endmacro %}

{% macro relations(sheets) %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="{{ STANDARD }}/package/2006/relationships">
{% for name in sheets %}<Relationship Id="rId{{ loop.index }}" Type="{{ RELATED }}/worksheet" Target="worksheets/sheet{{ loop.index }}.xml"/>{% endfor %}
<Relationship Id="rId{{ sheets | length + 1 }}" Type="{{ RELATED }}/styles" Target="styles.xml"/>
</Relationships>
{% endmacro %}

{% macro styles() %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<styleSheet xmlns="{{ MAIN }}">
<fonts count="2">{% for weight in ["", "<b/>" | safe] %}<font>{{ weight }}<sz val="11"/><name val="Calibri"/><family val="2"/></font>{% endfor %}</fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FFE8EDF2"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment wrapText="1"/></xf>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>
{% endmacro %}

{% macro sheet(widths, n_rows, fits_page) %}
{% set cells = "A1:" ~ letters(widths | length) ~ n_rows %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<worksheet xmlns="{{ MAIN }}">
{% if fits_page %}<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>{% endif %}
<dimension ref="{{ cells }}"/>
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>{% for width in widths %}<col min="{{ loop.index }}" max="{{ loop.index }}" width="{{ width }}" customWidth="1"/>{% endfor %}</cols>
<sheetData><rows/></sheetData>
<autoFilter ref="{{ cells }}"/>
{% if fits_page %}<pageSetup orientation="landscape" fitToHeight="0"/>{% endif %}
</worksheet>
{% endmacro %}
