<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.phone">
  <uses-permission android:name="android.permission.INTERNET" />
  <uses-permission android:name="android.permission.CAMERA" />
  <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
  <queries>
    <intent>
      <action android:name="android.media.action.IMAGE_CAPTURE" />
    </intent>
    <intent>
      <action android:name="android.intent.action.MAIN" />
      <category android:name="android.intent.category.HOME" />
    </intent>
  </queries>
  <uses-permission android:name="android.permission.READ_CALENDAR" />
  <uses-permission android:name="android.permission.READ_CONTACTS" />
  <uses-permission android:name="android.permission.READ_MEDIA_IMAGES" />
  <application android:label="Phone" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Turning" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Turning$ByItself" android:configChanges="orientation|screenSize" />
    <activity android:name=".Turning$Upright" android:screenOrientation="portrait" />
    <activity android:name=".Turning$Wide" android:screenOrientation="landscape" />
    <activity android:name=".Messages" />
    <activity android:name=".Content">
      <meta-data android:name="android.app.searchable" android:resource="@xml/searchable" />
    </activity>
    <activity android:name=".Surfaces" />
    <activity android:name=".Bars" android:configChanges="orientation|screenSize" />
    <activity android:name=".Libraries" />
    <activity android:name=".Drawing" />
    <activity android:name=".Drawing$Fragile" />
    <activity android:name=".Drawing$InSoftware" android:hardwareAccelerated="false" />
    <activity android:name=".Timing" />
    <activity android:name=".Races" />
    <activity android:name=".Dates" />
    <activity android:name=".Logs" />
    <activity android:name=".Visits" />
    <activity android:name=".Gaps" />
    <activity android:name=".Facts" />
    <activity android:name=".Excess" />
    <activity android:name=".Keys" />
    <receiver android:name=".Messages$Declared" android:exported="false">
      <intent-filter android:priority="5">
        <action android:name="example.phone.PING" />
      </intent-filter>
    </receiver>
  </application>
</manifest>
