<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.verdicts">
  <uses-permission android:name="android.permission.CAMERA" />
  <uses-permission android:name="android.permission.INTERNET" />
  <uses-permission android:name="android.permission.WAKE_LOCK" />
  <application android:label="Verdicts" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Healthy" android:exported="true" android:theme="@style/Inked"
        android:configChanges="orientation|screenSize|screenLayout">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Own" />
    <activity android:name=".Absent" />
    <activity android:name=".Reported" />
    <activity android:name=".Quitting" />
    <activity android:name=".Vanishing" />
    <activity android:name=".Late" />
    <activity android:name=".Splash" />
    <activity android:name=".Callers" />
    <activity android:name=".Blocking" />
    <activity android:name=".Welcome" />
    <activity android:name=".Welcome$Game" />
    <activity android:name=".Offline" />
    <activity android:name=".Web" />
    <activity android:name=".Stuck" />
    <activity android:name=".Gone" />
  </application>
</manifest>
