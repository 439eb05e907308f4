<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="io.pinchpoint.doctor" android:versionCode="1">
  <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="34" />
  <!-- Debuggable, so that Frida's gadget can be checked. It holds no permission and no data. -->
  <application android:label="Pinchpoint doctor" android:debuggable="true">
    <!-- 34 is stateHidden|adjustPan. -->
    <activity android:name="io.pinchpoint.doctor.Main" android:exported="true"
        android:windowSoftInputMode="34">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
