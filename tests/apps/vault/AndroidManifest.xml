<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.vault">
  <application android:label="Vault" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Home" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Inside" />
  </application>
</manifest>
