<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.workbench">
  <application android:label="Workbench" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Controls" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Touches" />
  </application>
</manifest>
