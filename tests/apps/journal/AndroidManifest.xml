<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.journal">
  <uses-permission android:name="android.permission.POST_NOTIFICATIONS" />
  <uses-permission android:name="android.permission.READ_CONTACTS" />
  <uses-permission android:name="android.permission.WRITE_CONTACTS" />
  <application android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Welcome" />
    <activity android:name=".Editor" />
    <activity android:name=".Keeper" />
    <activity android:name=".Doors$Link" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <category android:name="android.intent.category.BROWSABLE" />
        <data android:scheme="https" android:host="@string/host" android:pathPattern="/entry/.*" />
      </intent-filter>
    </activity>
    <activity android:name=".Doors$Share" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.SEND" />
        <category android:name="android.intent.category.DEFAULT" />
        <data android:mimeType="text/plain" />
        <data android:mimeType="image/*" />
      </intent-filter>
    </activity>
    <activity android:name=".Doors$Detail" android:exported="true" />
    <activity android:name=".Doors$Reminder" />
    <activity android:name=".Doors$Shortcut" />
    <activity android:name=".Doors$Inner" />
    <activity
        android:name=".Doors$Guarded"
        android:exported="true"
        android:permission="android.permission.BIND_QUICK_SETTINGS_TILE" />
  </application>
</manifest>
