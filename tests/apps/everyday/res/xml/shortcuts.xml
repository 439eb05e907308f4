<shortcuts xmlns:android="http://schemas.android.com/apk/res/android">
  <shortcut android:shortcutId="declared" android:shortcutShortLabel="@string/name">
    <intent android:action="android.intent.action.VIEW" android:targetPackage="example.everyday" android:targetClass="example.everyday.Main" />
  </shortcut>
</shortcuts>
