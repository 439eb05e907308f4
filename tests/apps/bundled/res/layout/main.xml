<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent"
    android:orientation="vertical">
  <Button android:id="@+id/more" android:layout_width="match_parent"
      android:layout_height="wrap_content" android:text="@string/more" />
  <TextView android:id="@+id/density" android:layout_width="match_parent"
      android:layout_height="wrap_content" android:text="@string/density" />
</LinearLayout>
