<games><game><rule>rif</rule><winner>black</winner><board>h8 -- i9</board></game></games>
