<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.lookalikes">
  <application android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
