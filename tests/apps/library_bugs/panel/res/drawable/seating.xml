<shape xmlns:android="http://schemas.android.com/apk/res/android">
  <size android:width="400dp" android:height="300dp" />
  <gradient android:startColor="#b3e5fc" android:endColor="#01579b" />
</shape>
