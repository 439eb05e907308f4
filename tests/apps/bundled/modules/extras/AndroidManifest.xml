<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:dist="http://schemas.android.com/apk/distribution" package="example.bundled"
    featureSplit="extras" android:versionCode="1">
  <!-- bundletool's universal APK would leave out a module like this one, unless asked. -->
  <dist:module dist:instant="false" dist:title="@example.bundled:string/more">
    <dist:delivery>
      <dist:on-demand />
    </dist:delivery>
    <dist:fusing dist:include="false" />
  </dist:module>
  <application>
    <activity android:name="example.bundled.extras.Extra" />
  </application>
</manifest>
