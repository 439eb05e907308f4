<?xml version='1.0' encoding='UTF-8'?>
<testsuites name="pinchpoint" tests="2" failures="1" errors="0" skipped="0" time="46.15">
  <testsuite name="example.pinch" tests="2" failures="1" errors="0" skipped="0" time="46.15">
    <properties>
      <property name="strategy" value="dfs-rg"/>
      <property name="seed" value="1"/>
      <property name="device" value="desktop"/>
      <property name="hooks" value="frida"/>
      <property name="fail_on" value="confirmed"/>
      <property name="stop_reason" value="steps"/>
      <property name="steps" value="14"/>
    </properties>
    <testcase classname="example.pinch" name="explore" time="46.15"/>
    <testcase classname="example.pinch" name="NullPointerException in PhotoView$1.onScale [e1caf19434ca]" time="0">
      <failure type="java.lang.NullPointerException" message="NullPointerException: Cannot invoke &quot;android.graphics.Matrix.postScale(float, float)&quot; because &quot;&lt;local3&gt;&quot; is null">It recurred when replayed in a new JVM without hooks, with fresh data.

Start example.pinch.Home
1. In Home, tap Button "Open photo"
2. In Viewer, spread two fingers on PhotoView

pinchpoint replay findings/e1caf19434ca/replay.json

FATAL EXCEPTION: main
java.lang.NullPointerException: Cannot invoke "android.graphics.Matrix.postScale(float, float)" because "&lt;local3&gt;" is null
	at example.pinch.PhotoView$1.onScale(PhotoView.java:22)
	at android.view.ScaleGestureDetector.onTouchEvent(ScaleGestureDetector.java:398)
	at example.pinch.PhotoView.onTouchEvent(PhotoView.java:29)
	at android.view.View.performOnTouchCallback(View.java:16447)
	at android.view.View.dispatchTouchEvent(View.java:16404)
	at android.view.ViewGroup.dispatchTransformedTouchEvent(ViewGroup.java:3122)
	at android.view.ViewGroup.dispatchTouchEvent(ViewGroup.java:2803)
	at android.view.ViewGroup.dispatchTransformedTouchEvent(ViewGroup.java:3122)
	at android.view.ViewGroup.dispatchTouchEvent(ViewGroup.java:2803)
	at android.view.ViewGroup.dispatchTransformedTouchEvent(ViewGroup.java:3122)
	at android.view.ViewGroup.dispatchTouchEvent(ViewGroup.java:2803)
	at com.android.internal.policy.DecorView.superDispatchTouchEvent(DecorView.java:458)
	at com.android.internal.policy.PhoneWindow.superDispatchTouchEvent(PhoneWindow.java:1981)
	at android.app.Activity.dispatchTouchEvent(Activity.java:4533)
	at com.android.internal.policy.DecorView.dispatchTouchEvent(DecorView.java:416)
	at android.view.View.dispatchPointerEvent(View.java:16729)
	at android.view.ViewRootImpl$ViewPostImeInputStage.processPointerEvent(ViewRootImpl.java:7947)
	at android.view.ViewRootImpl$ViewPostImeInputStage.onProcess(ViewRootImpl.java:7710)
	at android.view.ViewRootImpl$InputStage.deliver(ViewRootImpl.java:7106)
	at android.view.ViewRootImpl$InputStage.onDeliverToNext(ViewRootImpl.java:7163)
	at android.view.ViewRootImpl$InputStage.forward(ViewRootImpl.java:7129)
	at android.view.ViewRootImpl$AsyncInputStage.forward(ViewRootImpl.java:7295)
	at android.view.ViewRootImpl$InputStage.apply(ViewRootImpl.java:7137)
	at android.view.ViewRootImpl$AsyncInputStage.apply(ViewRootImpl.java:7352)
	at android.view.ViewRootImpl$InputStage.deliver(ViewRootImpl.java:7110)
	at android.view.ViewRootImpl$InputStage.onDeliverToNext(ViewRootImpl.java:7163)
	at android.view.ViewRootImpl$InputStage.forward(ViewRootImpl.java:7129)
	at android.view.ViewRootImpl$InputStage.apply(ViewRootImpl.java:7137)
	at android.view.ViewRootImpl$InputStage.deliver(ViewRootImpl.java:7110)
	at android.view.ViewRootImpl.deliverInputEvent(ViewRootImpl.java:10214)
	at android.view.ViewRootImpl.doProcessInputEvents(ViewRootImpl.java:10165)
	at android.view.ViewRootImpl.enqueueInputEvent(ViewRootImpl.java:10134)
	at android.view.ViewRootImpl$ViewRootHandler.handleMessageImpl(ViewRootImpl.java:6785)
	at android.view.ViewRootImpl$ViewRootHandler.handleMessage(ViewRootImpl.java:6683)
	at android.os.Handler.dispatchMessage(Handler.java:107)
</failure>
    </testcase>
  </testsuite>
</testsuites>
