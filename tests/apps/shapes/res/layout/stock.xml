<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:orientation="vertical">
  <TextView
      android:id="@+id/label"
      android:layout_width="match_parent"
      android:layout_height="160dp" />
  <SeekBar
      android:id="@+id/slider"
      android:layout_width="match_parent"
      android:layout_height="160dp" />
  <ListView
      android:id="@+id/rows"
      android:layout_width="match_parent"
      android:layout_height="160dp" />
</LinearLayout>
