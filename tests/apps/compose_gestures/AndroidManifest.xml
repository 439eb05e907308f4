<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.gestures">
  <application android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Still" android:exported="true" />
  </application>
</manifest>
