<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.composed">
  <application android:label="Reported" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".HeaderReorder" />
    <activity android:name=".HeaderReorder$Mended" />
    <activity android:name=".BackTwice" />
    <activity android:name=".BackTwice$Mended" />
    <activity android:name=".UnsavedChips" />
    <activity android:name=".UnsavedChips$Mended" />
    <activity android:name=".HalfSheet" />
    <activity android:name=".HalfSheet$Mended" />
    <activity android:name=".HiddenTwice" />
    <activity android:name=".HiddenTwice$Mended" />
    <activity android:name=".LostDraft" />
    <activity android:name=".LostDraft$Mended" />
    <activity android:name=".TwoComments" />
    <activity android:name=".TwoComments$Mended" />
    <activity android:name=".HangingCard" />
    <activity android:name=".HangingCard$Mended" />
    <activity android:name=".JumpAtLift" />
    <activity android:name=".JumpAtLift$Mended" />
    <activity android:name=".BlankAfterBack" />
    <activity android:name=".BlankAfterBack$Mended" />
  </application>
</manifest>
