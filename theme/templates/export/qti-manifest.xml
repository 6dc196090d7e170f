<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{ ident() }}">
  <metadata>
    <schema>IMS Content</schema>
    <schemaversion>1.1.3</schemaversion>
  </metadata>
  <organizations/>
  <resources>
    {% for name in quizzes %}
    <resource identifier="{{ name.removesuffix('.xml') }}" type="imsqti_xmlv1p2" href="{{ name }}"><file href="{{ name }}"/></resource>
    {% endfor %}
    {% for name in files %}
    <resource identifier="file-{{ loop.index }}" type="webcontent" href="{{ name }}"><file href="{{ name }}"/></resource>
    {% endfor %}
  </resources>
</manifest>
