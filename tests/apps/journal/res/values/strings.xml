<resources>
  <string name="host">journal.example.com</string>
</resources>
