<?xml version="1.0" encoding="UTF-8"?>
{# A numerical question takes one answer, so each part of a topic is a group from which one is drawn. #}
{% macro text(html) %}<material><mattext texttype="text/html">{{ html | forceescape }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro item(ident, heading, problem, label, answer) %}
{% set options = problem.options.get(label) %}
<item ident="{{ ident }}" title="{{ heading }}">
  <itemmetadata><qtimetadata>
    {{ field("question_type", "multiple_choice_question" if options else "numerical_question") }}
    {{ field("points_possible", 1) }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ text((problem.question ~ "\n\n**Give: " ~ label ~ "**") | as_html) }}
    {% if options %}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      {% for option in options %}
      <response_label ident="{{ ident }}_{{ loop.index0 }}">{{ text(option | escape) }}</response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% else %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
    </response_str>
    {% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    <respcondition continue="Yes">
      <conditionvar><other/></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
    </respcondition>
    <respcondition continue="No">
      <conditionvar>
        {% if options %}
        <varequal respident="response1">{{ ident }}_{{ (options | list).index(answer) }}</varequal>
        {% else %}
        <vargte respident="response1">{{ (answer - problem.within) | plain_number }}</vargte>
        <varlte respident="response1">{{ (answer + problem.within) | plain_number }}</varlte>
        {% endif %}
      </conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
  </resprocessing>
  <itemfeedback ident="general_fb"><flow_mat>{{ text(problem.solution | as_html) }}</flow_mat></itemfeedback>
</item>
{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ name }}" title="{{ title }}">
<section ident="root_section">
{% for topic in quiz.topics %}
{% set place = loop.index0 %}
{% for part in range(quiz.versions | map(attribute=place) | map(attribute="answer") | map("length") | min) %}
{% set group = name ~ "_" ~ place ~ "_" ~ part %}
<section ident="{{ group }}" title="{{ topic.title }}, part {{ part + 1 }}">
  <selection_ordering><selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>1</points_per_item></selection_extension>
  </selection></selection_ordering>
  {% for version in quiz.versions %}
  {{ item(group ~ "_" ~ loop.index, topic.name ~ ", version " ~ loop.index, version[place], *(version[place].answer.items() | list)[part]) }}
  {% endfor %}
</section>
{% endfor %}
{% endfor %}
</section>
</assessment>
</questestinterop>
