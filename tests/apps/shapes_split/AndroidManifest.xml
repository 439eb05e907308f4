<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="example.shapes"
    split="feature">
  <application>
    <activity android:name=".feature.Extra" />
    <activity-alias
        android:name=".feature.Hidden"
        android:enabled="false"
        android:targetActivity=".feature.Extra">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity-alias>
  </application>
</manifest>
