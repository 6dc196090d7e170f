<?xml version="1.0" encoding="UTF-8"?>
{% import "export/asking.html" as asking %}
{% set types = {
  "number": "numerical_question", "one": "multiple_choice_question",
  "several": "multiple_answers_question", "open": "essay_question"
} %}
{% macro material(html) %}
<material><mattext texttype="text/html">{{ linked(html) | forceescape }}</mattext></material>
{%- endmacro %}
{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro equal(value) %}<varequal respident="response1">{{ value }}</varequal>{% endmacro %}
{% macro show(name, condition) %}
<respcondition continue="Yes">
  <conditionvar>{{ condition }}</conditionvar>
  <displayfeedback feedbacktype="Response" linkrefid="{{ name }}_fb"/>
</respcondition>
{%- endmacro %}
{% macro feedback(name, html) %}
<itemfeedback ident="{{ name }}_fb"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>
{%- endmacro %}
{% macro key(question) %}
{% if question.kind == "number" %}
{% set low, high, precise = bounds(question) %}
{% set above = "vargt" if precise else "vargte" %}
<or>
  {{ equal(question.value) }}
  <and><{{ above }} respident="response1">{{ low }}</{{ above }}><varlte respident="response1">{{ high }}</varlte></and>
</or>
{% elif question.kind == "one" %}
{% for choice in question.choices %}{{ equal(loop.index) if choice.right else "" }}{% endfor %}
{% else %}
<and>
  {% for choice in question.choices %}
  {% if choice.right %}{{ equal(loop.index) }}{% else %}<not>{{ equal(loop.index) }}</not>{% endif %}
  {% endfor %}
</and>
{% endif %}
{% endmacro %}
{% macro item(id, name, question) %}
<item ident="{{ id }}" title="{{ name[:200] }}">
  <itemmetadata><qtimetadata>
    {{ field("question_type", types[question.kind]) }}
    {{ field("points_possible", 1) }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ material(asking.text(question)) }}
    {% if question.choices %}
    <response_lid ident="response1" rcardinality="{{ 'Single' if question.kind == 'one' else 'Multiple' }}">
      <render_choice shuffle="No">
        {% for choice in question.choices %}
        <response_label ident="{{ loop.index }}">{{ material(choice.html) }}</response_label>
        {% endfor %}
      </render_choice>
    </response_lid>
    {% else %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib fibtype="{{ 'Decimal' if question.kind == 'number' else 'String' }}"><response_label ident="answer1"/></render_fib>
    </response_str>
    {% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    {% if question.solution %}
    {{ show("general", "<other/>" | safe) }}
    {% endif %}
    {% for choice in question.choices %}{% if choice.feedback %}
    {{ show(loop.index, equal(loop.index)) }}
    {% endif %}{% endfor %}
    <respcondition continue="No">
      {% if question.kind == "open" %}
      <conditionvar><other/></conditionvar>
      {% else %}
      <conditionvar>{{ key(question) }}</conditionvar>
      <setvar varname="SCORE" action="Set">100</setvar>
      {% endif %}
    </respcondition>
  </resprocessing>
  {% if question.solution %}
  {{ feedback("general", question.solution) }}
  {% endif %}
  {% for choice in question.choices %}{% if choice.feedback %}
  {{ feedback(loop.index, choice.feedback) }}
  {% endif %}{% endfor %}
</item>
{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident(page) }}" title="{{ title[:200] }}">
<section ident="root_section">
{% for task in tasks %}
{% set id = task.versions[0].id %}
{% if task.varies %}
<section ident="{{ ident(page, id, 'group') }}" title="{{ task.name[:200] }}">
<selection_ordering><selection><selection_number>1</selection_number></selection></selection_ordering>
{% for version in task.versions %}
{{ item(ident(page, id, loop.index), task.name ~ " (version " ~ loop.index ~ ")", version) }}
{% endfor %}
</section>
{% else %}
{{ item(ident(page, id), task.name, task.versions[0]) }}
{% endif %}
{% endfor %}
</section>
</assessment>
</questestinterop>
