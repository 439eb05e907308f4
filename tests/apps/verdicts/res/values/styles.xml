<resources>
  <attr name="ink" format="color" />
  <style name="Inked" parent="@android:style/Theme.Material.Light.NoActionBar">
    <item name="ink">#123456</item>
    <item name="android:textColorLink">?attr/ink</item>
  </style>
</resources>
