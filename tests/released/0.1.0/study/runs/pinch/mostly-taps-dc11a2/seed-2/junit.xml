<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="pinchpoint" tests="1" failures="0" errors="0" skipped="0" time="7.72">
  <testsuite name="example.pinch" tests="1" failures="0" errors="0" skipped="0" time="7.72">
    <properties>
      <property name="strategy" value="monkey"/>
      <property name="seed" value="2"/>
      <property name="device" value="desktop"/>
      <property name="hooks" value="woven"/>
      <property name="fail_on" value="confirmed"/>
      <property name="stop_reason" value="steps"/>
      <property name="steps" value="8"/>
    </properties>
    <testcase classname="example.pinch" name="explore" time="7.72"/>
  </testsuite>
</testsuites>
