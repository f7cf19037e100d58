<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for topic in quiz.topics %}
{% set place = loop.index0 %}
<question type="category">
  <category><text>$course$/top/{{ title | replace("/", "//") }}/{{ loop.index }} {{ topic.name }}</text></category>
</question>
{% for version in quiz.versions %}
<question type="cloze">
  <name><text>{{ topic.name }}, version {{ loop.index }}</text></name>
  <questiontext format="html"><text>{{ version[place] | cloze }}</text></questiontext>
  <generalfeedback format="html"><text>{{ version[place].solution | as_html }}</text></generalfeedback>
</question>
{% endfor %}
{% endfor %}
</quiz>
