<searchable xmlns:android="http://schemas.android.com/apk/res/android" android:label="@string/greeting" />
