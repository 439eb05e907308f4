<com.sothree.slidinguppanel.SlidingUpPanelLayout
    xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:app="http://schemas.android.com/apk/res-auto"
    android:id="@+id/panel"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:gravity="bottom"
    app:umanoPanelHeight="68dp">

  <uk.co.senab.photoview.PhotoView
      android:id="@+id/seating"
      android:layout_width="match_parent"
      android:layout_height="match_parent"
      android:src="@drawable/seating" />

  <TextView
      android:id="@+id/prices"
      android:layout_width="match_parent"
      android:layout_height="match_parent"
      android:background="@android:color/white"
      android:padding="16dp"
      android:text="Ticket prices" />
</com.sothree.slidinguppanel.SlidingUpPanelLayout>
