{# A picture's words as Word's own text boxes, grouped with it: no font that comes with Surveymix has Japanese. #}
{% macro frame(x, y, width, height, prefix="") -%}
<a:{{ "chOff" if prefix else "off" }} x="{{ (36000 * x) | int }}" y="{{ (36000 * y) | int }}"/><a:{{ "chExt" if prefix else "ext" }} cx="{{ (36000 * width) | int }}" cy="{{ (36000 * height) | int }}"/>
{%- endmacro %}
<a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:wpg="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"
  xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape">
<wpg:wgp>
<wpg:cNvGrpSpPr/>
<wpg:grpSpPr><a:xfrm>{{ frame(0, 0, picture.width, picture.height) }}{{ frame(0, 0, picture.width, picture.height, "ch") }}</a:xfrm></wpg:grpSpPr>
{{ image | safe }}
{% for label in picture.labels %}
{% set reach = [label.x, picture.width - label.x, 2 + 1.6 * label.text | length] | min %}
<wps:wsp>
<wps:cNvPr id="{{ next(ids) }}" name="Label {{ loop.index }}"/>
<wps:cNvSpPr txBox="1"/>
<wps:spPr><a:xfrm>{{ frame(label.x - reach, label.y - 2.5, 2 * reach, 5) }}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/><a:ln><a:noFill/></a:ln></wps:spPr>
<wps:txbx><w:txbxContent><w:p><w:pPr><w:pStyle w:val="InBar"/><w:jc w:val="center"/></w:pPr><w:r><w:t>{{ label.text }}</w:t></w:r></w:p></w:txbxContent></wps:txbx>
<wps:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/>
</wps:wsp>
{% endfor %}
</wpg:wgp>
</a:graphicData>
