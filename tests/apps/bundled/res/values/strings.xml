<resources>
  <string name="more">More</string>
  <string name="density">any</string>
</resources>
