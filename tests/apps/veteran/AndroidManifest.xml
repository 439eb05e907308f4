<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.veteran">
  <uses-sdk android:minSdkVersion="21" android:targetSdkVersion="23" />
  <uses-permission android:name="android.permission.BLUETOOTH" />
  <uses-permission android:name="android.permission.READ_PHONE_STATE" />
  <uses-permission android:name="android.permission.WRITE_EXTERNAL_STORAGE" />
  <application android:label="Veteran" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Main">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <service android:name=".Main$Worker" />
  </application>
</manifest>
