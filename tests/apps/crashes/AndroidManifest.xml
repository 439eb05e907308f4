<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.crashes">
  <!-- Several calls fail because their permission is not among these. -->
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE" />
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE_DATA_SYNC" />
  <uses-permission android:name="android.permission.CAMERA" />
  <application android:debuggable="true"
      android:label="Crashes" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Second" android:exported="false">
      <intent-filter>
        <action android:name="example.crashes.SECOND" />
        <category android:name="android.intent.category.DEFAULT" />
      </intent-filter>
    </activity>
    <service android:name=".Worker" android:foregroundServiceType="dataSync|mediaPlayback" />
    <service android:name=".Worker$Untyped" />
    <service android:name=".Notices$Job" android:permission="android.permission.BIND_JOB_SERVICE" />
  </application>
</manifest>
