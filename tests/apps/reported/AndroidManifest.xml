<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.reported">
  <uses-permission android:name="android.permission.READ_CALL_LOG" />
  <application android:label="Reported" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Main" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".BackStackSave" />
    <activity android:name=".BackStackSave$Mended" />
    <activity android:name=".ResultAfterTurn" />
    <activity android:name=".ResultAfterTurn$Mended" />
    <activity android:name=".TurnInCamera" />
    <activity android:name=".TurnInCamera$Mended" />
    <activity android:name=".FirstStart" />
    <activity android:name=".FirstStart$Mended" />
    <activity android:name=".FirstImport" />
    <activity android:name=".FirstImport$Mended" />
    <activity android:name=".SavedThenHome" />
    <activity android:name=".SavedThenHome$Mended" />
    <activity android:name=".ScrollInRefresh" />
    <activity android:name=".ScrollInRefresh$Mended" />
    <activity android:name=".SelectPastEdge" />
    <activity android:name=".SelectPastEdge$Mended" />
    <activity android:name=".InverseOfAll" />
    <activity android:name=".InverseOfAll$Mended" />
    <activity android:name=".SwipeInDismissal" />
    <activity android:name=".SwipeInDismissal$Mended" />
    <activity android:name=".TwoMenus" />
    <activity android:name=".TwoMenus$Mended" />
    <activity android:name=".ResultAfterTurn$Album" />
  </application>
</manifest>
