<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="pinchpoint" tests="1" failures="0" errors="0" skipped="0" time="50.07">
  <testsuite name="example.pinch" tests="1" failures="0" errors="0" skipped="0" time="50.07">
    <properties>
      <property name="strategy" value="dfs-rg"/>
      <property name="seed" value="1"/>
      <property name="device" value="desktop"/>
      <property name="hooks" value="woven"/>
      <property name="fail_on" value="confirmed"/>
      <property name="stop_reason" value="steps"/>
      <property name="steps" value="4"/>
    </properties>
    <testcase classname="example.pinch" name="explore" time="50.07"/>
  </testsuite>
</testsuites>
