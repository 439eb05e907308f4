<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.lab">
  <application android:label="Lab" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Home" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Picker" />
    <activity android:name=".Single" android:launchMode="singleTask" />
    <activity-alias android:name=".Shortcut" android:targetActivity=".Picker" />
    <activity android:name=".Faults" />
    <activity android:name=".Detectors" />
    <activity android:name=".Fingers" />
    <activity android:name=".Dropping" />
    <activity android:name=".Shapes" />
    <service android:name=".Counter" />
  </application>
</manifest>
