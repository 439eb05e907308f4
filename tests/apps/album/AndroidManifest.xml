<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.album">
  <application android:label="Album" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Menu" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Viewer" />
    <activity android:name=".About" />
  </application>
</manifest>
