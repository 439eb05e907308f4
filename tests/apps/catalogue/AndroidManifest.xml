<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.catalogue">
  <application android:label="Catalogue" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Home" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Detail" />
  </application>
</manifest>
