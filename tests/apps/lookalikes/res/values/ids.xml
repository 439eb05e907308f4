<resources>
  <item type="id" name="rows" />
</resources>
