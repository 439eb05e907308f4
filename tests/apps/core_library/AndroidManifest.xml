<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.core">
  <application android:label="Core" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Expressions" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Api" />
    <activity android:name=".Crypto" />
    <activity android:name=".Draws" />
    <activity android:name=".Formats" />
    <activity android:name=".Keys" />
    <activity android:name=".Markup" />
  </application>
</manifest>
