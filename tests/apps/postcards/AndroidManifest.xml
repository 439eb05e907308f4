<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.postcards">
  <application android:label="Postcards" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Home" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Viewer" />
    <activity android:name=".Inbox" />
    <activity android:name=".Checkout" />
  </application>
</manifest>
