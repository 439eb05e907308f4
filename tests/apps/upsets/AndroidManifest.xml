<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.upsets">
  <uses-permission android:name="android.permission.ACCESS_FINE_LOCATION" />
  <application android:label="Upsets" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Diary" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".LateCallback" />
    <activity android:name=".LateCallback$Mended" />
    <activity android:name=".UpdateInDrag" />
    <activity android:name=".UpdateInDrag$Mended" />
    <activity android:name=".BackInDrag" />
    <activity android:name=".BackInDrag$Mended" />
    <activity android:name=".StaticChoice" />
    <activity android:name=".StaticChoice$Mended" />
    <activity android:name=".OrphanDialog" android:screenOrientation="portrait" />
    <activity android:name=".OrphanDialog$Mended" android:screenOrientation="portrait" />
    <activity android:name=".Refused" />
    <activity android:name=".Refused$Mended" />
    <activity android:name=".BackPreview" android:enableOnBackInvokedCallback="true" />
    <activity android:name=".BackPreview$Mended" android:enableOnBackInvokedCallback="true" />
    <activity android:name=".WheelZoom" />
    <activity android:name=".WheelZoom$Mended" />
    <activity android:name=".ContextClick" />
    <activity android:name=".ContextClick$Mended" />
    <activity android:name=".PenWidth" />
    <activity android:name=".PenWidth$Mended" />
  </application>
</manifest>
