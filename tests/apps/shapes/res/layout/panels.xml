<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:orientation="vertical">
  <example.shapes.detectors.InLayout
      android:id="@+id/photo"
      android:layout_width="match_parent"
      android:layout_height="160dp" />
  <View
      android:id="@+id/left"
      android:layout_width="match_parent"
      android:layout_height="160dp" />
  <View
      android:id="@+id/right"
      android:layout_width="match_parent"
      android:layout_height="160dp" />
</LinearLayout>
