<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="pinchpoint" tests="2" failures="1" errors="0" skipped="0" time="26.81">
  <testsuite name="example.login" tests="2" failures="1" errors="0" skipped="0" time="26.81">
    <properties>
      <property name="strategy" value="guided"/>
      <property name="seed" value="3"/>
      <property name="device" value="desktop"/>
      <property name="hooks" value="frida"/>
      <property name="fail_on" value="confirmed"/>
      <property name="stop_reason" value="steps"/>
      <property name="steps" value="10"/>
    </properties>
    <testcase classname="example.login" name="explore" time="26.81"/>
    <testcase classname="example.login" name="IllegalStateException in Inbox.fail [eb76c034e41a]" time="0">
      <failure type="java.lang.IllegalStateException" message="IllegalStateException: wrong token ***">It recurred when replayed in a new JVM without hooks, with fresh data.

Start example.login.Main
1. In Main, type "ada@example.com" into EditText "Your e-mail"
2. In Main, type $APP_PASSWORD into EditText "Password"
3. In Main, tap Button "Log in"
4. In Inbox, tap Button "Sync as ***"

pinchpoint replay findings/eb76c034e41a/replay.json

FATAL EXCEPTION: main
java.lang.IllegalStateException: wrong token ***
	at example.login.Inbox.fail(Inbox.java:27)
	at example.login.Inbox.lambda$onCreate$2(Inbox.java:22)
	at example.login.Inbox$$ExternalSyntheticLambda2.onClick(D8$$SyntheticClass)
	at android.view.View.performClick(View.java:8028)
	at android.view.View.performClickInternal(View.java:8005)
	at android.view.View$PerformClick.run(View.java:31229)
	at android.os.Handler.handleCallback(Handler.java:959)
	at android.os.Handler.dispatchMessage(Handler.java:100)
</failure>
    </testcase>
  </testsuite>
</testsuites>
