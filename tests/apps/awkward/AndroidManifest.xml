<!-- What a phone treats apart: an old target, and a process that is not named after the package. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.awkward">
  <uses-sdk android:minSdkVersion="21" android:targetSdkVersion="22" />
  <uses-permission android:name="android.permission.CAMERA" />
  <application android:label="Awkward" android:process="example.shared.ui"
      android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
