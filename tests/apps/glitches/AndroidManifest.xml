<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.glitches">
  <application android:label="Glitches" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Menu" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".PressedStar" />
    <activity android:name=".DimmedButton" />
    <activity android:name=".HangingCard" />
    <activity android:name=".EndlessRefresh" />
    <activity android:name=".JumpAtLift" />
    <activity android:name=".JumpAtLanding" />
    <activity android:name=".GrabbedByMiddle" />
    <activity android:name=".TwoScreens" />
    <activity android:name=".TwoDialogs" />
    <activity android:name=".TwoComments" />
    <activity android:name=".LostDraft" />
    <activity android:name=".LostChoice" />
    <activity android:name=".LostDialog" />
    <activity android:name=".DeafPanel" />
    <activity android:name=".Lookalikes" />
    <activity android:name=".Details" />
  </application>
</manifest>
