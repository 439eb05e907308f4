<resources>
  <string name="more">Mehr</string>
</resources>
