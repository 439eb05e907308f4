<android.support.v4.widget.DrawerLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:id="@+id/drawer"
    android:layout_width="match_parent"
    android:layout_height="match_parent">

  <uk.co.senab.photoview.PhotoView
      android:id="@+id/plan"
      android:layout_width="match_parent"
      android:layout_height="match_parent"
      android:src="@drawable/plan" />

  <TextView
      android:layout_width="240dp"
      android:layout_height="match_parent"
      android:layout_gravity="start"
      android:background="@android:color/white"
      android:padding="16dp"
      android:text="Open daily from 10 to 6" />
</android.support.v4.widget.DrawerLayout>
