<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="pinchpoint" tests="4" failures="3" errors="0" skipped="0" time="64.04">
  <testsuite name="example.lab" tests="4" failures="3" errors="0" skipped="0" time="64.04">
    <properties>
      <property name="strategy" value="dfs"/>
      <property name="seed" value="1"/>
      <property name="device" value="desktop"/>
      <property name="hooks" value="frida"/>
      <property name="fail_on" value="confirmed"/>
      <property name="stop_reason" value="exhausted"/>
      <property name="steps" value="5"/>
    </properties>
    <testcase classname="example.lab" name="explore" time="64.04"/>
    <testcase classname="example.lab" name="ArithmeticException in Faults.fail [cc5d49ecdcf4]" time="0">
      <failure type="java.lang.ArithmeticException" message="ArithmeticException: inner">It recurred when replayed in a new JVM without hooks, with fresh data.

Start example.lab.Faults
1. In Faults, tap Button "Throw"

pinchpoint replay findings/cc5d49ecdcf4/replay.json

FATAL EXCEPTION: main
java.lang.IllegalStateException: outer
	at example.lab.Faults.fail(Faults.java:18)
	at example.lab.Faults.lambda$build$1(Faults.java:10)
	at example.lab.Faults$$ExternalSyntheticLambda1.onClick(D8$$SyntheticClass)
	at android.view.View.performClick(View.java:8028)
	at android.view.View.performClickInternal(View.java:8005)
	at android.view.View$PerformClick.run(View.java:31229)
	at android.os.Handler.handleCallback(Handler.java:959)
	at android.os.Handler.dispatchMessage(Handler.java:100)
Caused by: java.lang.ArithmeticException: inner
	at example.lab.Faults.fail(Faults.java:18)
	at example.lab.Faults.lambda$build$1(Faults.java:10)
	at example.lab.Faults$$ExternalSyntheticLambda1.onClick(D8$$SyntheticClass)
	at android.view.View.performClick(View.java:8028)
	at android.view.View.performClickInternal(View.java:8005)
	at android.view.View$PerformClick.run(View.java:31229)
	at android.os.Handler.handleCallback(Handler.java:959)
	at android.os.Handler.dispatchMessage(Handler.java:100)
</failure>
    </testcase>
    <testcase classname="example.lab" name="ArithmeticException in Faults.fail [1752d553ef92]" time="0">
      <failure type="java.lang.ArithmeticException" message="ArithmeticException: inner">It recurred when replayed in a new JVM without hooks, with fresh data.

Start example.lab.Faults
1. In Faults, tap Button "Throw elsewhere"

pinchpoint replay findings/1752d553ef92/replay.json

FATAL EXCEPTION: worker
java.lang.IllegalStateException: outer
	at example.lab.Faults.fail(Faults.java:18)
	at example.lab.Faults.$r8$lambda$c4EO_Eo25zGkgBSa8_SWZLsK6-I(Faults.java)
	at example.lab.Faults$$ExternalSyntheticLambda6.run(D8$$SyntheticClass)
	at java.lang.Thread.run(Thread.java:840)
Caused by: java.lang.ArithmeticException: inner
	at example.lab.Faults.fail(Faults.java:18)
	at example.lab.Faults.$r8$lambda$c4EO_Eo25zGkgBSa8_SWZLsK6-I(Faults.java)
	at example.lab.Faults$$ExternalSyntheticLambda6.run(D8$$SyntheticClass)
	at java.lang.Thread.run(Thread.java:840)
</failure>
    </testcase>
    <testcase classname="example.lab" name="App not responding in Faults$$ExternalSyntheticLambda3.onClick [96ab89542dc0]" time="0">
      <failure type="ANR" message="ANR: the main thread does not answer">It recurred when replayed in a new JVM without hooks, with fresh data.

Start example.lab.Faults
1. In Faults, tap Button "Hang"

pinchpoint replay findings/96ab89542dc0/replay.json

ANR: main
ANR: the main thread does not answer
	at java.lang.Object.wait(Object.java)
	at java.lang.Object.wait(Object.java:338)
	at android.os.ConditionVariable.block(ConditionVariable.java:98)
	at example.lab.Faults.hang(Faults.java:22)
	at example.lab.Faults.lambda$build$3(Faults.java:12)
	at example.lab.Faults$$ExternalSyntheticLambda3.onClick(D8$$SyntheticClass)
	at android.view.View.performClick(View.java:8028)
	at android.view.View.performClickInternal(View.java:8005)
	at android.view.View$PerformClick.run(View.java:31229)
	at android.os.Handler.handleCallback(Handler.java:959)
	at android.os.Handler.dispatchMessage(Handler.java:100)
</failure>
    </testcase>
  </testsuite>
</testsuites>
