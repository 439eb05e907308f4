<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.shapes">
  <application android:label="Shapes" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".detectors.FindsViews" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".detectors.ThroughDispatch" />
    <activity android:name=".builtin.StockViews" />
    <activity android:name=".builtin.ModalChoice" />
    <activity android:name=".builtin.Overlay" />
  </application>
</manifest>
