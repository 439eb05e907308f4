<resources>
  <string name="density">xhdpi</string>
</resources>
