<resources>
  <string name="way">sideways</string>
</resources>
