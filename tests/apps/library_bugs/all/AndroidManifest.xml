<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.all">
  <application android:label="Library bugs" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Menu" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name="example.drawer.FloorPlan" />
    <activity android:name="example.panel.Venue" />
    <activity android:name="example.slides.Slides" />
  </application>
</manifest>
