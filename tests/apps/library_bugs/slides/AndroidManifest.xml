<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.slides">
  <application android:label="Slides" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Slides" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
