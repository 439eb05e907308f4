<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.jetpack">
  <application android:label="Shapes" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".SwipesRows" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".DragsRows" />
    <activity android:name=".ItemTouches" />
    <activity android:name="example.kotlin.LazyViews" />
    <activity android:name="example.compose.Screen" />
  </application>
</manifest>
