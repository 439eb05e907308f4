<shape xmlns:android="http://schemas.android.com/apk/res/android">
  <size android:width="400dp" android:height="300dp" />
  <gradient android:startColor="#c5e1a5" android:endColor="#33691e" />
</shape>
