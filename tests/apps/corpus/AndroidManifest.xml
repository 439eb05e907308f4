<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="example.corpus">
  <application android:label="Corpus" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Menu" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".TwoDestinations" />
    <activity android:name=".HistoryById" />
    <activity android:name=".PickyPager" />
    <activity android:name=".LostSecondFinger" />
    <activity android:name=".MissingPointer" />
    <activity android:name=".PinchInPager" />
    <activity android:name=".ZeroSpan" />
    <activity android:name=".LateImage" />
    <activity android:name=".FlingFromChild" />
    <activity android:name=".EmptyList" />
    <activity android:name=".StalePosition" />
    <activity android:name=".DetachedRow" />
    <activity android:name=".PastLastRow" />
    <activity android:name=".PastFooter" />
  </application>
</manifest>
