<?xml version="1.0" encoding="UTF-8"?>
{% import "export/asking.html" as asking %}
{% set types = {"number": "numerical", "one": "multichoice", "several": "multichoice", "open": "essay"} %}
{# Moodle keeps each field's files apart, so they follow the text that shows them. #}
{% macro field(html) %}
<text>{{ linked(html) | forceescape }}</text>
{%- for name, content in attached(html) %}

<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{%- endfor %}
{% endmacro %}
{% macro number(weight, answer, feedback) %}
<answer fraction="{{ weight }}">
  <text>{{ answer.value }}</text>
  <tolerance>{{ answer.tolerance }}</tolerance>
  <feedback format="html">{{ field(feedback) }}</feedback>
</answer>
{% endmacro %}
<quiz>
{% for path, questions in categories.items() %}
<question type="category">
  <category><text>{{ path }}</text></category>
</question>
{% for name, question, weights in questions %}
<question type="{{ types[question.kind] }}">
  <name><text>{{ name }}</text></name>
  <questiontext format="html">{{ field(asking.text(question)) }}</questiontext>
  <generalfeedback format="html">{{ field(question.solution) }}</generalfeedback>
  <defaultgrade>1</defaultgrade>
  {% if question.kind == "number" %}
  {{ number(100, question, "") }}
  {%- for slip in question.slips %}{{ number(0, slip, slip.feedback) }}{% endfor %}
  {% elif question.kind == "open" %}
  <responseformat>editor</responseformat>
  <responsefieldlines>10</responsefieldlines>
  <graderinfo format="html">{{ field(question.solution) }}</graderinfo>
  {% else %}
  <single>{{ "true" if question.kind == "one" else "false" }}</single>
  {# A solution may name a choice by its letter. #}
  <shuffleanswers>false</shuffleanswers>
  <answernumbering>ABCD</answernumbering>
  {% for choice in question.choices %}
  <answer fraction="{{ weights[loop.index0] }}" format="html">
    {{ field(choice.html) }}
    <feedback format="html">{{ field(choice.feedback) }}</feedback>
  </answer>
  {% endfor %}
  {% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
